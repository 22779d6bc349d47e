-- Does what a person would: waits for a diagnostic, picks its first fix, and saves once it has gone.
local function codes()
  return vim.tbl_map(function(diagnostic)
    return diagnostic.code or diagnostic.user_data.lsp.code
  end, vim.diagnostic.get(0, { severity = vim.diagnostic.severity.WARN }))
end

local function fix()
  assert(vim.wait(60000, function() return #codes() > 0 end), "no diagnostic arrived")
  io.stdout:write(table.concat(codes(), ","))

  local first = vim.diagnostic.get(0, { severity = vim.diagnostic.severity.WARN })[1]
  vim.api.nvim_win_set_cursor(0, { first.lnum + 1, first.col })
  vim.ui.select = function(items, _, choose) choose(items[1], 1) end
  vim.lsp.buf.code_action()

  assert(vim.wait(60000, function() return #codes() == 0 end), "the diagnostic stayed")
  vim.cmd("silent write")
end

local ok, problem = pcall(fix)
if not ok then io.stderr:write(problem) end
vim.cmd(ok and "quitall" or "cquit")
