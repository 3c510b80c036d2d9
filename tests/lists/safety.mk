check_PROGRAMS += tests/memory/allocations tests/unit/odd_input
dist_check_SCRIPTS += tests/cli/threads.sh
tests_memory_allocations_SOURCES = tests/memory/allocations.c tests/memory/failing.c \
	tests/memory/failing.h
tests_memory_allocations_LDFLAGS = \
	-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=strdup,--wrap=clock_gettime
