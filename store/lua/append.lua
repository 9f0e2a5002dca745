-- Append a shard's outbox entries to the stream, skipping those that are there already.
-- Outbox ids only grow, so the highest id taken from each shard is all there is to remember.
-- KEYS: the stream, the highest ids. ARGV: the shard, then pairs of an id and an event.
local function after(id, mark)
  local time, count = string.match(id, '(%d+)-(%d+)')
  local mark_time, mark_count = string.match(mark, '(%d+)-(%d+)')
  if time == mark_time then
    return tonumber(count) > tonumber(mark_count)
  end
  return tonumber(time) > tonumber(mark_time)
end

local mark = redis.call('HGET', KEYS[2], ARGV[1]) or '0-0'
for at = 2, #ARGV, 2 do
  if after(ARGV[at], mark) then
    mark = ARGV[at]
    redis.call('XADD', KEYS[1], '*', 'record', ARGV[at + 1])
  end
end
redis.call('HSET', KEYS[2], ARGV[1], mark)
