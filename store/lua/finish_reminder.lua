-- Strike out a reminder and its delivery, unless a correction has taken that one's place. The
-- correction has waited for the call to end, and is now due.
-- KEYS: the reminder's key, the reminders. ARGV: the body that was sent, if there was one.
local stored = redis.call('GET', KEYS[1])
if stored and not (ARGV[1] and string.find(stored, ARGV[1], 1, true)) then
  redis.call('ZADD', KEYS[2], 0, KEYS[1])
else
  redis.call('DEL', KEYS[1])
  redis.call('ZREM', KEYS[2], KEYS[1])
end
