-- Append a shard's outbox entries to the stream, skipping those that are there already.
-- Outbox ids only grow, so the highest id taken from each shard is all there is to remember.
-- A full stream is trimmed to the newest snapshot. If it is still full, this returns nil.
-- KEYS: the stream, the highest ids, the newest snapshot's position, the trim mark.
-- ARGV: the shard, the most events that the stream holds, then pairs of an id and an event.
local function after(id, mark)
  local time, count = string.match(id, '(%d+)-(%d+)')
  local mark_time, mark_count = string.match(mark, '(%d+)-(%d+)')
  if time == mark_time then
    return tonumber(count) > tonumber(mark_count)
  end
  return tonumber(time) > tonumber(mark_time)
end

local function is_full()
  return redis.call('XLEN', KEYS[1]) >= tonumber(ARGV[2])
end

if is_full() then
  local newest = redis.call('GET', KEYS[3])
  if newest then
    redis.call('SET', KEYS[4], newest)
    redis.call('XTRIM', KEYS[1], 'MINID', newest)
    redis.call('XDEL', KEYS[1], newest)
  end
  if is_full() then
    return false
  end
end
local mark = redis.call('HGET', KEYS[2], ARGV[1]) or '0-0'
for at = 3, #ARGV, 2 do
  if after(ARGV[at], mark) then
    mark = ARGV[at]
    redis.call('XADD', KEYS[1], '*', 'record', ARGV[at + 1])
  end
end
redis.call('HSET', KEYS[2], ARGV[1], mark)
return true
