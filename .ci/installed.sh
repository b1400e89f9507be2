#!/usr/bin/env bash
# Uses an installed AgentChess from outside the checkout, on an X display, so that a file missing from the wheel shows.
set -euo pipefail

for mind in classic rules auction classic:book=builtin lookahead:level=1; do
    agentchess move --mind "$mind" | sed -n 1p | grep "^White plays"
done
agentchess trace --out handout.html
agentchess trace --out sequence.pdf
agentchess move --out move.svg >/dev/null
agentchess bench --moves 1 --json >/dev/null
agentchess-stratego -m 3 -T inf "agentchess stratego bot --mind rules" "agentchess stratego bot --mind random" | grep DRAW_DEFAULT
agentchess ctf match squad simple --games 2 --json >/dev/null
agentchess risk trace --out risk.html
printf 'go\n' | agentchess-uci --mind classic | grep "^bestmove [a-h]"

# The agents have White, so a decision in the trace shows that the window is playing.
agentchess play --color black --trace window.jsonl &
window=$!
trap 'kill $window 2>/dev/null || true' EXIT
timeout 60 xdotool search --sync --onlyvisible --pid $window >/dev/null
timeout 60 bash -c 'until grep -qs "\"Decision\"" window.jsonl; do sleep 0.2; done'
kill -TERM $window
wait $window
echo "The window opened, played a move and closed."
