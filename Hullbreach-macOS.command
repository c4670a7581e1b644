#!/bin/bash
# Double-click to set Hullbreach up, the first time, and open it in the browser.
cd "$(dirname "$0")" || exit 1
PATH="$PATH:$HOME/.local/bin:/opt/homebrew/bin:/usr/local/bin"
if ! command -v uv >/dev/null; then
  echo "Hullbreach sets itself up with a free program called uv, which is not on this computer."
  echo "Paste this line into a Terminal window, press Return, and then double-click this file again:"
  echo
  echo "  curl -LsSf https://astral.sh/uv/install.sh | sh"
  exit 1
fi
# Without Apple's developer tools, looking for a compiler would open their installer.
if command -v xcode-select >/dev/null && ! xcode-select -p >/dev/null 2>&1; then
  export HULLBREACH_COMPILE=0
fi
echo "The first start takes a few minutes and needs the internet. Keep this window open while you play."
read -r -t 10 -n 1 -p "Let the players' phones connect? [y/N] " answer
echo
[[ $answer == [yY] ]] && set -- --share "$@"
exec uv tool run --from . hullbreach serve "$@"
