unit_tests = \
	tests/unit/test_base \
	tests/unit/test_evidence \
	tests/unit/test_example_learner \
	tests/unit/test_fuzz_arff \
	tests/unit/test_fuzz_delimited \
	tests/unit/test_fuzz_json \
	tests/unit/test_fuzz_libsvm \
	tests/unit/test_fuzz_model \
	tests/unit/test_fuzz_parser \
	tests/unit/test_generate \
	tests/unit/test_ledger \
	tests/unit/test_number \
	tests/unit/test_numeric \
	tests/unit/test_optimisers \
	tests/unit/test_oracle_learners \
	tests/unit/test_oracle_linear \
	tests/unit/test_oracle_privacy \
	tests/unit/test_oracles \
	tests/unit/test_protocols \
	tests/unit/test_random \
	tests/unit/test_randomizers \
	tests/unit/test_recipe \
	tests/unit/test_runs \
	tests/unit/test_search \
	tests/unit/test_sweep \
	tests/unit/test_table_files \
	tests/unit/test_threads \
	tests/unit/test_view

session_tests = \
	tests/sessions/budget.nldp \
	tests/sessions/control.nldp \
	tests/sessions/expressions.nldp \
	tests/sessions/local_errors.nldp \
	tests/sessions/names_and_seeds.nldp \
	tests/sessions/oracle_learners.nldp \
	tests/sessions/solve.nldp \
	tests/sessions/stepping.nldp \
	tests/sessions/sweep.nldp \
	tests/sessions/tables.nldp \
	tests/sessions/theory.nldp

shell_tests = \
	tests/cli/audits.sh \
	tests/cli/demo.sh \
	tests/cli/docs.sh \
	tests/cli/help.sh \
	tests/cli/installed.sh \
	tests/cli/invocation.sh \
	tests/cli/language_errors.sh \
	tests/cli/learners.sh \
	tests/cli/load-errors.sh \
	tests/cli/load-forms.sh \
	tests/cli/models.sh \
	tests/cli/plot.sh \
	tests/cli/real-files.sh \
	tests/cli/replay.sh \
	tests/cli/shards.sh \
	tests/cli/study.sh \
	tests/cli/summaries.sh \
	tests/terminal/prompt.sh \
	tests/terminal/study.sh \
	tests/terminal/view.sh

test_files = \
	tests/bench/bench.py \
	tests/bench/normals.c \
	tests/bench/peers.py \
	tests/fixtures/model-format-1.json \
	tests/fixtures/shard-1-of-2.csv \
	tests/fixtures/shard-2-of-2.json \
	tests/fuzz/arff.c \
	tests/fuzz/delimited.c \
	tests/fuzz/fuzz.h \
	tests/fuzz/inputs/arff/plain \
	tests/fuzz/inputs/delimited/gzip \
	tests/fuzz/inputs/delimited/quoted \
	tests/fuzz/inputs/delimited/row-names \
	tests/fuzz/inputs/delimited/spreadsheet \
	tests/fuzz/inputs/delimited/utf-16 \
	tests/fuzz/inputs/delimited/windows-1252 \
	tests/fuzz/inputs/json/rows \
	tests/fuzz/inputs/libsvm/huge-index \
	tests/fuzz/inputs/libsvm/plain \
	tests/fuzz/inputs/libsvm/wide \
	tests/fuzz/inputs/model/interval \
	tests/fuzz/inputs/model/linear \
	tests/fuzz/inputs/model/loaded \
	tests/fuzz/inputs/model/stump \
	tests/fuzz/inputs/model/vote \
	tests/fuzz/inputs/parser/blocks \
	tests/fuzz/inputs/parser/commands \
	tests/fuzz/json.c \
	tests/fuzz/libsvm.c \
	tests/fuzz/model.c \
	tests/fuzz/parser.c \
	tests/fuzz/reading.h \
	tests/fuzz/replay.h \
	tests/fuzz/run \
	tests/reference/gauss.csv \
	tests/reference/paper-protocol.csv \
	tests/reference/privunit.csv \
	tests/run-session \
	tests/run-unit \
	tests/tap.bash \
	tests/terminal/tmux.bash \
	tests/unit/check.h \
	tests/unit/curator_trial.h \
	tests/unit/samples.h
