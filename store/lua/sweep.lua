-- Count the events in a shard's outbox, and claim its reminders that are due.
-- A claimed reminder comes due again, in case whoever claimed it dies.
-- KEYS: the outbox, the reminders.
-- ARGV: now, when claimed reminders come due again, how many to claim.
local due = redis.call('ZRANGEBYSCORE', KEYS[2], '-inf', ARGV[1], 'LIMIT', 0, ARGV[3])
for _, reminder in ipairs(due) do
  redis.call('ZADD', KEYS[2], ARGV[2], reminder)
end
return {redis.call('XLEN', KEYS[1]), due}
