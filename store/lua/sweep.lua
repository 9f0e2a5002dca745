-- Count the events in some shards' outboxes, and claim their reminders that are due.
-- A claimed reminder comes due again, in case whoever claimed it dies.
-- KEYS: each shard's outbox and reminders.
-- ARGV: now, when claimed reminders come due again, how many to claim from each shard.
local waiting, claimed = {}, {}
for key = 1, #KEYS, 2 do
  table.insert(waiting, redis.call('XLEN', KEYS[key]))
  local due = redis.call('ZRANGEBYSCORE', KEYS[key + 1], '-inf', ARGV[1], 'LIMIT', 0, ARGV[3])
  for _, reminder in ipairs(due) do
    redis.call('ZADD', KEYS[key + 1], ARGV[2], reminder)
    table.insert(claimed, reminder)
  end
end
return {waiting, claimed}
