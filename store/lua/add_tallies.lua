-- Add a replica's batch of counts to each of its periods, once however often it is sent.
-- KEYS: the number of the replica's latest batch, then the periods. ARGV: this batch's number,
-- each period's seconds to live, then pairs of a name and an amount.
if tonumber(ARGV[1]) > tonumber(redis.call('GET', KEYS[1]) or 0) then
  redis.call('SET', KEYS[1], ARGV[1], 'EX', 86400)
  for key = 2, #KEYS do
    for at = #KEYS + 1, #ARGV, 2 do
      redis.call('HINCRBYFLOAT', KEYS[key], ARGV[at], ARGV[at + 1])
    end
    redis.call('EXPIRE', KEYS[key], ARGV[key])
  end
end
