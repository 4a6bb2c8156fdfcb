import {
  type DoctorCheck,
  type DoctorCodes,
  type DoctorProblem,
  problemFactory,
} from '../../platform/doctor-check.ts';
import { configuredAlertChannels } from './channels.ts';
import { type ListedChannel, listChannels } from './status.ts';

export const codes = {
  alerts_none: ['alerts', 'warning', 'there is no channel'],
  alerts_not_loaded: ['alerts', 'error', 'a channel is in the file, and the running relay does not have it'],
  alerts_untested: ['alerts', 'warning', 'nothing has been sent to a channel yet'],
  alerts_failing: ['alerts', 'error', 'the last delivery to a channel failed'],
  alerts_waiting: ['alerts', 'error', 'an alert has waited five minutes without an attempt'],
} satisfies DoctorCodes;

const doctorProblem = problemFactory(codes);

export const checks: DoctorCheck[] = [
  {
    name: 'alerts',
    *withoutStore({ settings }) {
      if (configuredAlertChannels(settings).length > 0) return;
      const fix = 'Add a channel in the console, or run: waxbell alert add --kind ntfy --url URL';
      yield doctorProblem('alerts_none', 'No alert can reach you.', fix);
    },
    async *withStore(context) {
      yield* (await listChannels(context)).flatMap((channel) => channelProblem(channel) ?? []);
    },
  },
];

function channelProblem({
  id,
  state,
  last_tried_at,
  last_error,
  waiting_since,
}: ListedChannel): DoctorProblem | undefined {
  switch (state) {
    case 'not_loaded': {
      const fix = 'Correct the settings, and check that the relay reads this file.';
      return doctorProblem('alerts_not_loaded', `The running relay has not taken up ${id}.`, fix);
    }
    case 'failing': {
      const detail = `The last alert to ${id} failed, at ${last_tried_at}: ${last_error}.`;
      return doctorProblem(
        'alerts_failing',
        detail,
        'Fix the channel or its settings, and run: waxbell alert test',
      );
    }
    case 'waiting': {
      const detail = `An alert of ${waiting_since} has not been sent to ${id}.`;
      return doctorProblem('alerts_waiting', detail, 'Start the relay with: waxbell start');
    }
    case 'untested':
      return doctorProblem(
        'alerts_untested',
        `Nothing has been sent to ${id} yet.`,
        'Run: waxbell alert test',
      );
    case 'working':
      return undefined;
  }
}
