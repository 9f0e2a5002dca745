-- Extend a lease that is still ours. Zero milliseconds gives it up.
-- KEYS: the lease. ARGV: our token, milliseconds.
if redis.call('GET', KEYS[1]) == ARGV[1] then
  redis.call('PEXPIRE', KEYS[1], ARGV[2])
end
