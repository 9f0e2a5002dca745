-- Write a stream afresh. Deleting an entry only marks it, so its bytes would stay in Redis's
-- memory and in every dump.
-- KEYS: the stream.
local entries, left = redis.call('XRANGE', KEYS[1], '-', '+'), redis.call('PTTL', KEYS[1])
redis.call('DEL', KEYS[1])
for _, entry in ipairs(entries) do
  redis.call('XADD', KEYS[1], entry[1], unpack(entry[2]))
end
if left >= 0 then
  redis.call('PEXPIRE', KEYS[1], left)
end
