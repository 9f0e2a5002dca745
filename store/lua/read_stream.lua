-- Read the events after a position. Returns nil if the stream does not pass through it.
-- KEYS: the stream, the trim mark, the newest snapshot's position. ARGV: the position, how many.
local position = ARGV[1]
if position ~= (redis.call('GET', KEYS[2]) or '0-0')
    and position ~= (redis.call('GET', KEYS[3]) or '0-0')
    and #redis.call('XRANGE', KEYS[1], position, position) == 0 then
  return false
end
return redis.call('XRANGE', KEYS[1], '(' .. position, '+', 'COUNT', ARGV[2])
