import type { FeatureServer } from '../../feature.ts';
import type { Gauge } from '../../platform/gauge.ts';
import { configuredAlertChannels } from './channels.ts';
import { alertDeliveryChores } from './delivery.ts';

export const undeliveredAlerts: Gauge = {
  name: 'undelivered_alerts',
  help: 'Alerts that some channel has yet to accept.',
  read: ({ store }) =>
    store.db
      .selectFrom('alerts')
      .select((eb) => eb.fn.countAll<number>().as('value'))
      .where('settled_at', 'is', null)
      .execute(),
};

export const server: FeatureServer = {
  chores: alertDeliveryChores,
  gauges: [undeliveredAlerts],
  async warnings({ settings }) {
    if (configuredAlertChannels(settings).length > 0) return [];
    return [
      'No alert can reach you. Add a channel in the console, or run: waxbell alert add --kind ntfy --url URL',
    ];
  },
};
