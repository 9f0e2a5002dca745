-- Count the reminders of a shard that stand for a webhook.
-- KEYS: the reminders.
local owed = 0
for _, reminder in ipairs(redis.call('ZRANGE', KEYS[1], 0, -1)) do
  if string.find(reminder, ':delivery:', 1, true) then
    owed = owed + 1
  end
end
return owed
