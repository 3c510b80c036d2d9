check_PROGRAMS += \
	tests/unit/fast_reading tests/unit/locale \
	tests/unit/sparse_files tests/unit/stop_reading tests/unit/tables
dist_check_SCRIPTS += \
	tests/cli/arff.sh tests/cli/encoding.sh tests/cli/label_files.sh \
	tests/cli/files.sh tests/cli/generate.sh tests/cli/limits.sh tests/cli/locale.sh \
	tests/cli/matching.sh tests/cli/predict.sh
EXTRA_DIST += tests/stored
