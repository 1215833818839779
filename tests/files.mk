unit_tests = \
	tests/unit/test_oracle_linear \
	tests/unit/test_oracle_privacy \
	tests/unit/test_oracles

session_tests =

shell_tests =

test_files = \
	tests/run-session \
	tests/tap.bash \
	tests/terminal/tmux.bash \
	tests/unit/check.h
