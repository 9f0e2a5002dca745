-- Report whether a shard's outbox has events, and claim its reminders that are due.
-- A claimed reminder comes due again, in case whoever claimed it dies.
-- KEYS: the outbox, the reminders. ARGV: now, when claimed reminders come due again, how many.
local due = redis.call('ZRANGEBYSCORE', KEYS[2], '-inf', ARGV[1], 'LIMIT', 0, ARGV[3])
for _, key in ipairs(due) do
  redis.call('ZADD', KEYS[2], ARGV[2], key)
end
return {redis.call('XLEN', KEYS[1]), due}
