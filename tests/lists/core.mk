check_PROGRAMS += \
	tests/unit/blas tests/unit/fitting tests/unit/gaussian tests/unit/gram tests/unit/hard_cases tests/unit/predict \
	tests/unit/problems tests/unit/pseudoinverse tests/unit/reentrancy \
	tests/unit/smooth_properties tests/unit/svm_properties tests/unit/limits tests/unit/units
dist_check_SCRIPTS += \
	tests/cli/basis.sh tests/cli/fit.sh tests/cli/gaussian.sh tests/cli/manual.sh tests/cli/models.sh tests/cli/structure.sh
check_PROGRAMS += tests/unit/kernels tests/unit/shortcuts tests/unit/column_lasso tests/unit/narrowing
check_PROGRAMS += tests/unit/svm_pace
dist_check_SCRIPTS += tests/cli/kernels.sh
EXTRA_DIST += tests/format1 tests/format2
