predict.linclass <- function(object, newdata = NULL,
                             type = c("class", "prob", "response", "score", "link"),
                             threshold = NULL, ...) {
  type <- match.arg(type)
  if (!is.null(threshold) && !(is.numeric(threshold) && isTRUE(!is.na(threshold)))) {
    fail("'threshold' must be one number")
  }
  options <- library_options(list(...), if (is_path(newdata)) "file")
  asked <- switch(type, response = "prob", link = "score", type)
  columns <- switch(asked, class = "class", prob = object$classes, score = object$scores)
  predict_rows <- function(rows) {
    t(ask("predict",
      handle = object$handle, rows = rows, type = asked, threshold = threshold, options = options
    ))
  }
  if (is_path(newdata)) {
    values <- predict_rows(one_path(newdata, "newdata"))
  } else {
    x <- if (is.null(newdata)) training_features(object) else features_for(object, newdata)
    complete <- !incomplete_rows(x)
    values <- matrix(NA_real_, nrow(x), length(columns), dimnames = list(rownames(x), NULL))
    if (!all(complete)) x <- x[complete, , drop = FALSE]
    if (any(complete)) values[complete, ] <- predict_rows(new_rows(x))
    if (is.null(newdata)) values <- stats::napredict(object$na.action, values)
  }
  colnames(values) <- columns
  if (type == "prob" || (type != "class" && length(object$classes) > 2)) return(values)
  last <- stats::setNames(values[, ncol(values)], rownames(values))
  if (type == "class") factor(last, seq_along(object$classes), object$classes) else last
}

fitted.linclass <- function(object, ...) predict(object, ...)
