-- Store the newest snapshot and trim the stream behind it. Nothing happens if another writer got
-- there first, or if Redis has lost the event at which the snapshot stands.
-- KEYS: the snapshots, the newest position, the stream, the trim mark.
-- ARGV: the snapshot, the newest position that the writer saw, the position, where to trim.
-- With only a snapshot, it is put after every event, and they are all trimmed: a rollback.
local position, trim = ARGV[3], ARGV[4]
if not position then
  position = redis.call('XADD', KEYS[3], '*', 'record', '')
  trim = position
elseif (redis.call('GET', KEYS[2]) or '0-0') ~= ARGV[2]
    or #redis.call('XRANGE', KEYS[3], position, position) == 0 then
  return redis.call('GET', KEYS[2]) == position
end
redis.call('HSET', KEYS[1], position, ARGV[1])
redis.call('SET', KEYS[2], position)
redis.call('SET', KEYS[4], trim)
redis.call('XTRIM', KEYS[3], 'MINID', trim)
redis.call('XDEL', KEYS[3], trim)
return true
