-- Strike out keys that have expired or were deleted.
-- KEYS: the ledgers, then those keys.
for at = LEDGER_KEYS + 1, #KEYS do
  if redis.call('EXISTS', KEYS[at]) == 0 then
    for _, pool in ipairs(pools) do
      resize(pool, KEYS[at], 0)
    end
  end
end
