# shellcheck shell=bash
# Drives the program in a real terminal. Each test has a tmux server of its own, on a socket in the
# test's folder, with an interactive shell in it so that Ctrl-Z and fg work.

# shellcheck source=../tap.bash
source "$(dirname "${BASH_SOURCE[0]}")/../tap.bash"

# Waiting ends as soon as the condition holds, so this only decides how long a failure takes.
patience=60

term() {
    tmux -u -S "$HOME/tmux.socket" -f /dev/null "$@"
}

# term_open [COLUMNS ROWS]: a terminal, by default 80 by 24, at the shell's prompt "sh$".
term_open() {
    command -v tmux >/dev/null || skip 'tmux is not installed'
    unset TMUX
    export LC_ALL=C.UTF-8
    trap 'term kill-server 2>/dev/null || true' EXIT
    term new-session -d -x "${1:-80}" -y "${2:-24}" -c "$PWD" \
        'env PS1="sh$ " HISTFILE= bash --norc --noprofile --noediting -i'
    term set-option -g status off
    term_resize "${1:-80}" "${2:-24}"
    wait_for 'sh$'
    initial_modes=$(term_modes)
}

# term_run ARGUMENTS: types a command line that runs the program, and on its end prints "status=N".
# ARGUMENTS is shell text. $with, if set, is put first: with='TERM=dumb' term_run ...
term_run() {
    printf '%s %q %s\n' "${with:-}" "$NLDP" "${1:-}" >"$HOME/.command"
    term_type '. ~/.command; echo "status=$?"'
}

# term_type TEXT: types it, and then Enter.
term_type() {
    term_text "$1"
    term_keys Enter
}

# term_text TEXT: types it as it is. tmux would take a final semicolon for its own.
term_text() {
    term send-keys -l -- "${1/%;/\\;}"
}

# term_keys KEY...: presses keys by tmux's names for them, such as Tab, Up, Space and C-c.
term_keys() {
    term send-keys -- "$@"
}

term_resize() {
    term resize-window -x "$1" -y "$2"
}

# What is on the screen now, and the same with the scrollback before it.
term_screen() {
    term capture-pane -p
}

term_history() {
    term capture-pane -p -J -S -
}

# term_format FORMAT: one of tmux's facts about the terminal, such as '#{alternate_on}'.
term_format() {
    term display-message -p "$1"
}

# The settings of the terminal's driver.
term_modes() {
    stty -g <"$(term_format '#{pane_tty}')"
}

# The process id of the program, which is the only child of the terminal's shell.
term_pid() {
    pgrep -P "$(term_format '#{pane_pid}')"
}

# wait_until COMMAND...: until it succeeds.
wait_until() {
    local deadline=$((SECONDS + patience))
    until "$@"; do
        ((SECONDS < deadline)) || fail "gave up waiting for: $*" "$(term_screen)"
        sleep 0.05
    done
}

screen_has() {
    [[ $(term_screen) == *"$1"* ]]
}

screen_matches() {
    [[ $(term_screen) =~ $1 ]]
}

screen_lacks() {
    ! screen_has "$1"
}

# wait_for TEXT: until it is on the screen.
wait_for() {
    wait_until screen_has "$1"
}

on_full_screen() {
    [[ $(term_format '#{alternate_on}') == 1 ]]
}

# The ordinary screen is back, with its cursor and its ordinary keys.
on_ordinary_screen() {
    [[ $(term_format '#{alternate_on} #{cursor_flag} #{keypad_cursor_flag}') == '0 1 0' ]]
}

modes_are_initial() {
    [[ $(term_modes) == "$initial_modes" ]]
}

# The terminal is as term_open found it, and no sanitizer has complained.
expect_restored() {
    wait_until on_ordinary_screen
    wait_until modes_are_initial
    expect_lacks "$(term_history)" 'Sanitizer'
    expect_lacks "$(term_history)" 'runtime error:'
}

# expect_exit STATUS: the program that term_run started ends so, and gives the terminal back.
expect_exit() {
    wait_until screen_matches 'status=[0-9]+'
    expect_contains "$(term_screen)"$'\n' "status=$1"$'\n'
    expect_restored
}
