import { type DoctorCheck, type DoctorCodes, problemFactory } from '../../platform/doctor-check.ts';
import { composeMessage } from '../../platform/messages.ts';
import { messages, reasons } from './messages.ts';
import { JOBS, loadStatuses } from './status.ts';

export const codes = {
  contact_down: ['contacts', 'error', 'letters to a contact, or its answers, are held up'],
  contact_name_taken: ['contacts', 'error', 'a contact has the name of an agent, and is not used'],
} satisfies DoctorCodes;

const doctorProblem = problemFactory(codes);

export const checks: DoctorCheck[] = [
  {
    name: 'contacts',
    async *withStore(context) {
      for (const {
        contact: { name },
        isNameTaken,
        faults,
      } of await loadStatuses(context)) {
        if (isNameTaken) {
          const detail = messages.heldUp(name, 'sending', reasons.nameTaken).en;
          yield doctorProblem('contact_name_taken', detail, 'Rename it under contacts in waxbell.yaml.');
          continue;
        }
        for (const job of JOBS.filter((job) => faults[job])) {
          const detail = messages.heldUp(
            name,
            job,
            composeMessage(() => faults[job] ?? ''),
          ).en;
          yield doctorProblem(
            'contact_down',
            detail,
            `Ask its owner. With a new invitation, run: waxbell contact add ${name} URL`,
          );
        }
      }
    },
  },
];
