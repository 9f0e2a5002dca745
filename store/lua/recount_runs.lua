-- Enter the size of all of a shard's finished runs.
-- KEYS: the ledgers. ARGV: the size.
resize(pools[QUESTIONNAIRES], 'runs', tonumber(ARGV[1]))
