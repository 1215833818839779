# ./configure has tools/list-files write the lists of files.
include files.mk
include man/rules.mk
include packaging/rules.mk

AM_CPPFLAGS = -I$(srcdir)/src $(FEATURES) -DPKGDATADIR='"$(pkgdatadir)"' $(DEPS_CFLAGS)
# No contraction into fused multiply-adds, so that every processor rounds alike.
# Constants are declared by enum and then used in real arithmetic, which is exact but which Clang warns of.
AM_CFLAGS = -std=c11 -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes \
	-Wno-enum-float-conversion -ffp-contract=off -fno-math-errno -pthread
LDADD = libnldp.a $(DEPS_LIBS) $(CMOCKA_LIBS)
ARFLAGS = cr

noinst_LIBRARIES = libnldp.a
libnldp_a_SOURCES = $(library_sources)

bin_PROGRAMS = nldp
nldp_SOURCES = src/main.c
nldp_LDADD = libnldp.a $(DEPS_LIBS)

nobase_dist_pkgdata_DATA = $(bundled_files)
nobase_dist_pkgdata_SCRIPTS = solvers/conjunction.py

# A program that is not installed finds the lessons and the data through this link.
all-local:
	@test -e .nldp-share || $(LN_S) $(srcdir) .nldp-share

check_PROGRAMS = $(unit_tests)
TESTS = $(unit_tests) $(session_tests) $(shell_tests)
TEST_EXTENSIONS = .nldp .sh
AM_TESTS_ENVIRONMENT = export NLDP='$(abs_builddir)/nldp' NLDP_SOURCE='$(abs_srcdir)';
LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(srcdir)/build-aux/tap-driver.sh
LOG_COMPILER = bash $(srcdir)/tests/run-unit
SH_LOG_DRIVER = $(LOG_DRIVER)
SH_LOG_COMPILER = bash
NLDP_LOG_COMPILER = bash $(srcdir)/tests/run-session

# The peers are conda-forge's, which are newer than a distribution's.
PEER_INTERPRETER = peers/bin/python
peers/bin/python:
	micromamba create -q -y -p "$$PWD/peers" -c conda-forge python numpy scipy scikit-learn polars
EXTRA_PROGRAMS = tests/bench/normals
bench: all-am tests/bench/normals$(EXEEXT) $(PEER_INTERPRETER)
	$(PEER_INTERPRETER) $(srcdir)/tests/bench/bench.py ./nldp$(EXEEXT) tests/bench/normals$(EXEEXT) $(ONLY)
.PHONY: bench

cross-compile: config.h
	@$(srcdir)/tools/cross-compile $(AM_CPPFLAGS) $(CMOCKA_CFLAGS) $(AM_CFLAGS)
.PHONY: cross-compile

handouts: all-am all-local
	$(srcdir)/tools/make-handouts ./nldp$(EXEEXT) handouts
.PHONY: handouts

# Students run the lessons without a seed, so each must hold on any. ONLY= names some of them.
SEED_COUNT = 300
seeds: all-am all-local
	$(srcdir)/tools/try-seeds ./nldp$(EXEEXT) $(SEED_COUNT) $(ONLY)
.PHONY: seeds

# The tests run on a copy of the source, built to count its lines, so this build is left as it is.
coverage: distdir
	$(srcdir)/tools/packages plots check coverage
	rm -rf coverage && mkdir coverage && mv $(distdir) coverage/source
	cd coverage/source && ./configure --quiet CC='$(CC)' CFLAGS='-O1 --coverage'
	$(MAKE) -C coverage/source check
	cd coverage/source && gcovr --filter src/ --print-summary --html-details ../index.html
	@echo "Each file's lines are in $(abs_builddir)/coverage/index.html"
.PHONY: coverage

clean-local:
	rm -rf handouts coverage

EXTRA_DIST = build-aux/configure .clang-format .clang-tidy .flake8 CONTRIBUTING.md NEWS.md \
	quickstart $(other_files)
CLEANFILES = .nldp-share $(EXTRA_PROGRAMS)
