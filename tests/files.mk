unit_tests =

session_tests =

shell_tests =

test_files = \
	tests/run-session \
	tests/tap.bash \
	tests/terminal/tmux.bash \
	tests/unit/check.h
