library_sources = \
	src/base/bundle.h \
	src/base/error.h \
	src/base/memory.h \
	src/base/options.h \
	src/base/outfile.h \
	src/base/settings.h \
	src/base/suggest.h \
	src/base/text.h \
	src/base/work.h \
	src/commands/commands.def \
	src/data/dataset.h \
	src/data/generate.h \
	src/data/loss.h \
	src/data/model.h \
	src/data/redraw.h \
	src/data/rows.h \
	src/data/table.h \
	src/data/words.h \
	src/formats/read.h \
	src/formats/write.h \
	src/lang/call.h \
	src/lang/command.h \
	src/lang/formula.h \
	src/lang/session.h \
	src/lang/value.h \
	src/learn/learner.h \
	src/learn/measure.h \
	src/learn/methods.def \
	src/learn/methods.h \
	src/learn/run.h \
	src/learn/surrogate.h \
	src/numeric/polynomial.h \
	src/numeric/random.h \
	src/numeric/stats.h \
	src/numeric/stream.h \
	src/numeric/vector.h \
	src/privacy/gaussian.h \
	src/privacy/guarantee.h \
	src/privacy/ledger.h \
	src/privacy/message.h \
	src/privacy/privunit.h \
	src/privacy/randomizer.h \
	src/study/watcher.h \
	src/view/glyphs.c \
	src/view/glyphs.h \
	src/view/mode.h \
	src/view/print.c \
	src/view/print.h \
	src/view/print_table.c \
	src/view/print_table.h \
	src/view/progress_line.c \
	src/view/progress_line.h \
	src/view/study_view.c \
	src/view/study_view.h \
	src/view/summary.c \
	src/view/summary.h

bundled_files =

other_files = \
	.clang-format \
	.clang-tidy
