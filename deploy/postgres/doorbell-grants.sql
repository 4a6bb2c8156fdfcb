-- All that the doorbell may do. Run it with psql as waxbell_relay, after `waxbell init`; it can be run again
-- at any time. A table that is not named here is closed to the doorbell, and so is any that an upgrade adds.

\set ON_ERROR_STOP on
begin;
set local client_min_messages = warning;

revoke all on all tables in schema public from waxbell_doorbell;

-- Whether the schema is current, which boxes have moved, and whose agent cannot read mail.
grant select on migrations, boxes to waxbell_doorbell;
grant select (name, disabled_at, toolsets) on agents to waxbell_doorbell;

-- Its own records.
grant select, insert, update on bells to waxbell_doorbell;
grant select, insert, update, delete on rings, doorbells to waxbell_doorbell;

-- Four tables that it shares, and of which it has only some rows. Their owner, the relay, keeps all.

-- Subscriptions are bells. No key, token or code is among them, even as a MAC.
grant select on credentials to waxbell_doorbell;
alter table credentials enable row level security;
drop policy if exists doorbell on credentials;
create policy doorbell on credentials to waxbell_doorbell using (type = 'subscription');

-- With another's lease it could hold up the audit, or the delivery of alerts.
grant select, insert, update, delete on leases to waxbell_doorbell;
alter table leases enable row level security;
drop policy if exists doorbell on leases;
create policy doorbell on leases to waxbell_doorbell using (name like 'bell:%');

-- It reports which settings it runs with, and cannot speak for serve.
grant select, insert, update, delete on running_settings to waxbell_doorbell;
alter table running_settings enable row level security;
drop policy if exists doorbell on running_settings;
create policy doorbell on running_settings to waxbell_doorbell using (process = 'doorbell');

-- It raises alerts about bells. With another's `once` it could keep that alert from being raised.
grant insert, select (id, once) on alerts to waxbell_doorbell;
alter table alerts enable row level security;
drop policy if exists doorbell on alerts;
create policy doorbell on alerts to waxbell_doorbell
  using (type like 'bell.%' and (once is null or once like 'bell.%'));

commit;
