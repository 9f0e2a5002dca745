-- Make a model version the current one. The version that it replaces starts to expire.
-- KEYS: the versions by time, the new model, the model that it replaces, the lineage.
-- ARGV: the version, now, the model, the seconds for which a replaced model is kept, the lineage.
redis.call('EXPIRE', KEYS[3], ARGV[4])
redis.call('SET', KEYS[2], ARGV[3])
redis.call('SET', KEYS[4], ARGV[5])
local latest = redis.call('ZRANGE', KEYS[1], -1, -1, 'WITHSCORES')[2] or 0
redis.call('ZADD', KEYS[1], math.max(ARGV[2], latest + 1), ARGV[1])
