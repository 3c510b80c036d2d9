check_PROGRAMS += \
	tests/unit/fast_reading tests/unit/sparse_files tests/unit/tables
dist_check_SCRIPTS += \
	tests/cli/files.sh tests/cli/generate.sh tests/cli/limits.sh tests/cli/locale.sh \
	tests/cli/predict.sh
