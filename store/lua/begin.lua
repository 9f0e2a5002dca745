-- Take a conversation's lease, and read its keys. Returns nil while another turn has the lease.
-- KEYS: the lease, then the keys to read. ARGV: this turn's token, the lease's milliseconds.
if not redis.call('SET', KEYS[1], ARGV[1], 'NX', 'PX', ARGV[2])
    and redis.call('GET', KEYS[1]) ~= ARGV[1] then
  return false
end
return redis.call('MGET', unpack(KEYS, 2))
