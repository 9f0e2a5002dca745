-- Apply a turn's writes once, unless another turn was committed since this one read the state.
-- The state starts with the token of the turn that wrote it.
-- KEYS: the ledgers, the lease, the state, the key of each write, then keys that may be dropped.
-- ARGV: this turn's token, the token that it read, now, its source, the size of its writes among
-- the questionnaires, the share of their room that it may fill, 1 if its state may otherwise go
-- among the conversations, the number of writes, each pool's room and lifetime, then for each
-- write its command, its number of arguments and those arguments, then the scores of the keys that
-- may be dropped.
-- Returns 'conflict', 'full', or the keys that the next commit should drop, with their scores.
local SOURCE_WEIGHT, HEAVY_SHARE, HEAVY_SPARED = 3, 0.25, 0.1
local WEEK, MOST_DROPPED = 604800000, 200
local lease, state, first_write = KEYS[LEDGER_KEYS + 1], KEYS[LEDGER_KEYS + 2], LEDGER_KEYS + 3
local now, source, writes = tonumber(ARGV[3]), '#' .. ARGV[4], tonumber(ARGV[8])
local questionnaires = pools[QUESTIONNAIRES]
for number, pool in ipairs(pools) do
  pool.room, pool.lifetime = tonumber(ARGV[7 + 2 * number]), tonumber(ARGV[8 + 2 * number])
end

-- Add to what the source has lately stored in a pool, and return the sum.
local function charge(pool, size)
  return redis.call('BITFIELD', pool.sources, 'OVERFLOW', 'SAT', 'INCRBY', 'u32', source, size)[1]
end

-- What a source has added weighs more against itself, so it always leaves room for others.
local function fits()
  local growth = tonumber(ARGV[5]) - size_of(questionnaires, state)
  if growth <= 0 then
    return true
  end
  local own = redis.call('BITFIELD', questionnaires.sources, 'GET', 'u32', source)[1]
  local weighed = size_of(questionnaires, 'total') + growth + SOURCE_WEIGHT * own
  return weighed <= questionnaires.room * tonumber(ARGV[6])
end

-- Drop the keys that an earlier commit listed, unless they have been written since.
local function drop_surplus()
  for at = first_write + writes, #KEYS do
    local key, score = KEYS[at], ARGV[#ARGV - #KEYS + at]
    for number = CONVERSATIONS, #pools do
      local pool = pools[number]
      if redis.call('ZSCORE', pool.order, key) == score and size_of(pool, 'total') > pool.room then
        redis.call('DEL', key)
        resize(pool, key, 0)
      end
    end
  end
end

-- The keys of heavy sources go first, but the latest of them stay, or a busy office would keep none.
local function list_surplus(pool, surplus)
  local over = size_of(pool, 'total') - pool.room
  if over <= 0 then
    return
  end
  local heavy = redis.call('ZCOUNT', pool.order, '-inf', now)
  local spared = math.min(heavy, math.floor(HEAVY_SPARED * redis.call('ZCARD', pool.order)))
  for count = 0, MOST_DROPPED - 1 do
    local rank = count < heavy - spared and count or count + spared
    local key, score = unpack(redis.call('ZRANGE', pool.order, rank, rank, 'WITHSCORES'))
    if over <= 0 or not key then
      break
    end
    table.insert(surplus, {key, score})
    over = over - size_of(pool, key)
  end
end

local commands, has_room = {}, fits()

-- Set a key of a pool. Keys go in order of expiry, but those of a heavy source go first.
function commands.keep(key, value, lifetime, number, size)
  number = key == state and not has_room and CONVERSATIONS or tonumber(number)
  local pool = pools[number]
  if key == state then
    local other = pools[QUESTIONNAIRES + CONVERSATIONS - number]
    local growth = resize(other, key, 0)
    if growth < 0 then
      charge(other, growth)
      other.written = true
    end
  end
  redis.call('SET', key, value, 'PX', lifetime)
  local heavy = charge(pool, resize(pool, key, tonumber(size))) > HEAVY_SHARE * pool.room
  redis.call('ZADD', pool.order, heavy and now or now + lifetime, key)
  pool.written = true
end

function commands.archive(key, id, run, size)
  redis.call('HSET', key, id, run)
  charge(questionnaires, resize(questionnaires, 'runs', size_of(questionnaires, 'runs') + size))
  questionnaires.written = true
end

-- Each entry of a stream holds the sum of the sizes up to itself, so the two ends tell the stream's
-- size, whatever else has trimmed it. Returns the sum and the id at one end.
local function sum_at(key, command, from, to)
  local entry = redis.call(command, key, from, to, 'COUNT', 1)[1]
  return entry and tonumber(entry[2][4]) or 0, entry and entry[1]
end

-- Append to a stream, and drop its oldest entries past its room.
function commands.log(key, record, size, room, most_entries)
  local sum = sum_at(key, 'XREVRANGE', '+', '-') + size
  redis.call('XADD', key, 'MAXLEN', '~', most_entries, '*', 'record', record, 'sum', sum)
  while sum > tonumber(room) do
    local oldest_sum, oldest = sum_at(key, 'XRANGE', '-', '+')
    if sum - oldest_sum <= tonumber(room) then
      break
    end
    redis.call('XDEL', key, oldest)
  end
end

-- Append to a stream, unless it is full.
function commands.enqueue(key, record, size, room)
  local sum = sum_at(key, 'XREVRANGE', '+', '-')
  if sum - sum_at(key, 'XRANGE', '-', '+') < tonumber(room) then
    redis.call('XADD', key, '*', 'record', record, 'sum', sum + size)
  end
end

function commands.remind(key, at, reminder, most)
  if redis.call('ZCARD', key) < tonumber(most) then
    redis.call('ZADD', key, at, reminder)
  end
end

-- As the first write, it lets the turn through only if a field of a hash is still as it was read.
function commands.expect(key, field, value)
  return (redis.call('HGET', key, field) or '') == value
end

local surplus, last = {}, redis.call('GETRANGE', state, 0, #ARGV[1] - 1)
if last == ARGV[2] then
  if not has_room and ARGV[7] == '0' then
    return 'full'
  end
  local at = 9 + 2 * #pools
  if ARGV[at] == 'expect' and not commands.expect(KEYS[first_write], ARGV[at + 2], ARGV[at + 3]) then
    return 'conflict'
  end
  drop_surplus()
  for key = first_write, first_write + writes - 1 do
    local command, count = ARGV[at], tonumber(ARGV[at + 1])
    if commands[command] then
      commands[command](KEYS[key], unpack(ARGV, at + 2, at + 1 + count))
    else
      redis.call(command, KEYS[key], unpack(ARGV, at + 2, at + 1 + count))
    end
    at = at + 2 + count
  end
  for _, pool in ipairs(pools) do
    if pool.written then
      redis.call('PEXPIRE', pool.order, pool.lifetime)
      redis.call('PEXPIRE', pool.sizes, pool.lifetime)
      redis.call('PEXPIRE', pool.sources, math.min(pool.lifetime, WEEK), 'NX')
      if pool ~= questionnaires then
        list_surplus(pool, surplus)
      end
    end
  end
elseif last ~= ARGV[1] then
  return 'conflict'
end
if redis.call('GET', lease) == ARGV[1] then
  redis.call('DEL', lease)
end
return surplus
