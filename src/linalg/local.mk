libcore_la_SOURCES += \
	src/linalg/array.h src/linalg/basis.c src/linalg/basis.h src/linalg/block.h \
	src/linalg/block_avx512.c src/linalg/block_dense.c src/linalg/block_sparse.c src/linalg/cg.c \
	src/linalg/cg.h src/linalg/cholesky.c src/linalg/cholesky.h src/linalg/clip.c \
	src/linalg/clip.h src/linalg/columns.c src/linalg/columns.h src/linalg/dense_across.h \
	src/linalg/dense_tiles.h src/linalg/design.h src/linalg/design_pass.c src/linalg/design_row.c \
	src/linalg/eigen.c src/linalg/eigen.h src/linalg/factor.c src/linalg/factor.h \
	src/linalg/factor_compute.c src/linalg/factor_safety.c src/linalg/factor_safety.h \
	src/linalg/gram.c src/linalg/gram.h src/linalg/matrix.c src/linalg/matrix.h \
	src/linalg/multiply.h src/linalg/multiply_avx512.c src/linalg/panel.h \
	src/linalg/panel_avx512.c src/linalg/panel_whole.h src/linalg/panel_whole_avx2.c \
	src/linalg/panel_whole_avx512.c src/linalg/product.c src/linalg/product.h src/linalg/qr.c \
	src/linalg/qr.h src/linalg/rows.c src/linalg/rows.h src/linalg/selection.c \
	src/linalg/selection.h src/linalg/shorten.c src/linalg/sigmoid.c src/linalg/sigmoid.h \
	src/linalg/simd.h src/linalg/sketch.c src/linalg/sketch.h src/linalg/sort.c src/linalg/sort.h \
	src/linalg/transpose.c src/linalg/transpose.h src/linalg/vector.c src/linalg/vector.h
