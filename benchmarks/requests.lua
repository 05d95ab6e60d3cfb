-- Posts the bodies in a file in turn, with a fresh number in the place of each one's "SERIAL".
local bodies, sent = {}, 0

function init(args)
  for line in io.lines(args[1]) do bodies[#bodies + 1] = line end
  sent = tonumber(args[2])
end

function request()
  sent = sent + 1
  local body = bodies[sent % #bodies + 1]:gsub("SERIAL", tostring(sent))
  return wrk.format("POST", nil, { ["Content-Type"] = "application/json" }, body)
end

function done(summary, latency)
  local errors = summary.errors
  local failed = errors.connect + errors.read + errors.write + errors.status + errors.timeout
  print(summary.requests, failed, latency:percentile(50), latency:percentile(99))
end
