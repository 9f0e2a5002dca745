-- Apply a turn's writes once, unless another turn was committed since this one read the state.
-- The state starts with the token of the turn that wrote it.
-- KEYS: the lease, the state, then the key of each write.
-- ARGV: this turn's token, the token that it read, then for each write its command,
-- its number of arguments and those arguments.
local last = redis.call('GETRANGE', KEYS[2], 0, #ARGV[1] - 1)
if last == ARGV[2] then
  local at = 3
  for key = 3, #KEYS do
    local count = tonumber(ARGV[at + 1])
    redis.call(ARGV[at], KEYS[key], unpack(ARGV, at + 2, at + 1 + count))
    at = at + 2 + count
  end
elseif last ~= ARGV[1] then
  return 0
end
if redis.call('GET', KEYS[1]) == ARGV[1] then
  redis.call('DEL', KEYS[1])
end
return 1
