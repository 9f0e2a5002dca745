-- Append one event. It is a script so that it can be let past Redis's memory limit.
-- KEYS: the stream. ARGV: the event.
redis.call('XADD', KEYS[1], '*', 'record', ARGV[1])
