-- The start of each script that keeps a shard's ledgers. Its first KEYS are, for each pool:
-- the order in which its keys go, their sizes with the total, and what each source has added.
local LEDGER_KEYS, QUESTIONNAIRES, CONVERSATIONS = 12, 1, 2
local pools = {}
for at = 1, LEDGER_KEYS, 3 do
  table.insert(pools, {order = KEYS[at], sizes = KEYS[at + 1], sources = KEYS[at + 2]})
end

local function size_of(pool, name)
  return tonumber(redis.call('HGET', pool.sizes, name) or 0)
end

-- Enter a size. Zero strikes the entry out. Returns by how much the pool grew.
local function resize(pool, name, size)
  local growth = size - size_of(pool, name)
  if growth == 0 then
    return 0
  elseif size == 0 then
    redis.call('HDEL', pool.sizes, name)
    redis.call('ZREM', pool.order, name)
  else
    redis.call('HSET', pool.sizes, name, size)
  end
  redis.call('HINCRBY', pool.sizes, 'total', growth)
  return growth
end

