-- Store the newest snapshot and trim the stream behind it, unless another got there first.
-- KEYS: the snapshots, the newest position, the stream, the trim mark.
-- ARGV: the newest position that the writer saw, the position, the snapshot, where to trim.
-- With a fifth, a rollback event, the snapshot stands at that event and everything is trimmed.
local newest = redis.call('GET', KEYS[2]) or '0-0'
if newest ~= ARGV[1] then
  return newest == ARGV[2] and newest
end
local position, trim = ARGV[2], ARGV[4]
if ARGV[5] then
  position = redis.call('XADD', KEYS[3], '*', 'record', ARGV[5])
  trim = position
end
redis.call('HSET', KEYS[1], position, ARGV[3])
redis.call('SET', KEYS[2], position)
redis.call('SET', KEYS[4], trim)
redis.call('XTRIM', KEYS[3], 'MINID', trim)
redis.call('XDEL', KEYS[3], trim)
return position
