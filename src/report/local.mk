libcore_la_SOURCES += \
	src/report/coefficients.c src/report/coefficients.h src/report/compare_write.c \
	src/report/data_write.c src/report/paper_table.c src/report/predictions.c \
	src/report/provenance.c src/report/provenance.h src/report/qp_report.c src/report/report.c \
	src/report/report.h src/report/report_json.c src/report/report_metrics.c \
	src/report/report_text.c src/report/section.h src/report/section_basis.c \
	src/report/section_gaussians.c src/report/section_kernel.c src/report/section_linear.c \
	src/report/sections.c src/report/steps_text.c src/report/sweep_text.c \
	src/report/text_table.c src/report/text_table.h src/report/trace_csv.c src/report/values.c
