-- Say which of a replica's breakers are open. The report of a replica that died just expires.
-- KEYS: the current period's reports. ARGV: the replica, its report, the seconds to live.
redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
redis.call('EXPIRE', KEYS[1], ARGV[3])
