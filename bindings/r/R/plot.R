plot.linclass <- function(x, data = NULL, kind = NULL, file = NULL, ..., labels = NULL) {
  options <- library_options(list(...), c("plot", if (is_path(data)) "file"))
  if (!is.null(kind)) one_string(kind, "kind")
  rows <- if (is_path(data)) {
    one_path(data, "data")
  } else if (!is.null(data) || !is.null(x[["y"]]) || is.null(kind)) {
    labelled_rows(x, data, labels)
  }
  draw <- function(path) {
    ask("plot", handle = x$handle, rows = rows, kind = kind, path = path, options = options)
  }
  if (!is.null(file)) {
    draw(one_path(file, "file"))
    return(invisible(x))
  }
  folder <- tempfile()
  dir.create(folder)
  on.exit(unlink(folder, recursive = TRUE))
  if (!"size" %in% names(options)) {
    options["size"] <- paste(round(100 * grDevices::dev.size()), collapse = ":")
  }
  path <- file.path(folder, "figure.png")
  draw(path)
  show_picture(.Call(C_decode_picture, readBin(path, "raw", file.size(path))))
  invisible(x)
}

labelled_rows <- function(object, data, labels) {
  if (is.null(data)) {
    return(new_rows(training_features(object), object$columns, object$y, object$label))
  }
  x <- features_for(object, data)
  if (is.null(labels) && !is.null(object$terms)) {
    labels <- eval(object$terms[[2]], as.data.frame(data), environment(object$terms))
  }
  if (is.null(labels) && is.data.frame(data) && !is.null(object$label)) {
    labels <- data[[object$label]]
  }
  if (length(labels) != nrow(x)) fail("a figure needs the class of each row; give them as 'labels'")
  y <- factor(match_levels(labels, object$classes), seq_along(object$classes), object$classes)
  kept <- !is.na(y) & !incomplete_rows(x)
  if (!all(kept)) {
    message(sum(!kept), " rows with missing values or of other classes are not drawn")
  }
  new_rows(x[kept, , drop = FALSE], object$columns, y[kept], object$label)
}

show_picture <- function(pixels) {
  earlier <- graphics::par(mar = c(0, 0, 0, 0))
  on.exit(graphics::par(earlier))
  graphics::plot.new()
  graphics::plot.window(c(0, ncol(pixels)), c(0, nrow(pixels)), asp = 1, xaxs = "i", yaxs = "i")
  graphics::rasterImage(pixels, 0, 0, ncol(pixels), nrow(pixels))
}
