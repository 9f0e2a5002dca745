-- Append events as they are. It is a script so that it can be let past Redis's memory limit.
-- KEYS: the stream. ARGV: the events.
for _, event in ipairs(ARGV) do
  redis.call('XADD', KEYS[1], '*', 'record', event)
end
