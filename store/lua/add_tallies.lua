-- Add a batch of counts to each of its periods, once however often it is sent.
-- KEYS: the batch's mark, then the periods. ARGV: each period's seconds to live, then pairs of a
-- name and an amount.
if redis.call('SET', KEYS[1], 1, 'NX', 'EX', 30) then
  for key = 2, #KEYS do
    for at = #KEYS, #ARGV, 2 do
      redis.call('HINCRBYFLOAT', KEYS[key], ARGV[at], ARGV[at + 1])
    end
    redis.call('EXPIRE', KEYS[key], ARGV[key - 1])
  end
end
