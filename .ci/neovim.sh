#!/usr/bin/env bash
# Real Neovim, set up as the manual says, must place a diagnostic after an emoji in a CRLF file
# and apply its fix.
set -euo pipefail
# shellcheck source=.ci/common.sh
source "$(dirname "$0")/common.sh"
enter_scratch
export XDG_CONFIG_HOME=$scratch XDG_DATA_HOME=$scratch XDG_STATE_HOME=$scratch
PATH=$(dirname "$TFSIGHT"):$PATH

mkdir nvim
awk '/^```/ { inside = ($0 == "```lua"); next } inside' "$checkout/docs/editors.md" >nvim/init.lua
module() {
  printf '%s\r\n' 'output "a" {' "  value = [\"😀\", $1(\"a\")]" '}'
}

for encoding in utf-8 utf-16 utf-32; do
  module uper >main.tf
  expect 0 "$encoding uper" timeout 60 nvim --headless -i NONE \
    --cmd "lua vim.lsp.config('*', { capabilities = { general = { positionEncodings = { '$encoding' } } } })" \
    -c "lua function Found() return vim.diagnostic.get(0, { severity = 'ERROR' })[1] end" \
    -c "lua vim.wait(20000, Found); D = Found(); vim.fn.cursor(D.lnum + 1, D.col + 1)" \
    -c "lua io.write(vim.lsp.get_clients()[1].offset_encoding, ' ', vim.fn.getline('.'):sub(D.col + 1, D.end_col))" \
    -c "lua vim.lsp.buf.code_action({ apply = true, filter = function(it) return it.title:find('upper') end })" \
    -c "lua vim.wait(20000, function() return not Found() end)" \
    -c wq main.tf
  module upper | cmp - main.tf || fail "the fix was not applied with $encoding"
done
