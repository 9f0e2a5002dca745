-- Remove a doubt and, only if it was still there, put an event in the shard's outbox.
-- KEYS: the doubts, the outbox. ARGV: the doubt's entry, then the event if there is one.
local removed = redis.call('XDEL', KEYS[1], ARGV[1])
if removed == 1 and ARGV[2] then
  redis.call('XADD', KEYS[2], '*', 'record', ARGV[2])
  redis.call('PERSIST', KEYS[2])
end
return removed
