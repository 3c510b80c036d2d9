check_PROGRAMS += \
	tests/unit/qp_check tests/unit/qp_random tests/unit/qp_solve
dist_check_SCRIPTS += \
	tests/cli/qp.sh
