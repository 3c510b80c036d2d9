check_PROGRAMS += \
	tests/unit/api_data tests/unit/api_model tests/unit/api_studies tests/unit/study
dist_check_SCRIPTS += \
	tests/cli/compare.sh tests/cli/sweep.sh tests/cli/sweep_scores.sh tests/cli/sweep_shares.sh
dist_check_SCRIPTS += tests/cli/api_tested.sh tests/cli/check.sh tests/cli/provenance.sh tests/cli/tables.sh \
	tests/cli/study_inputs.sh tests/cli/threshold.sh tests/cli/whole_study.sh
dist_check_SCRIPTS += tests/cli/sweep_left_out.sh tests/cli/sweep_splits.sh
EXTRA_DIST += tests/sweeps
