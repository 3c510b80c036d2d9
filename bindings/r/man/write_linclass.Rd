\name{write_linclass}
\alias{write_linclass}
\alias{read_linclass}
\title{Model Files}
\description{Writes and reads the model files of the \command{linclass} program.}
\usage{
write_linclass(object, file)
read_linclass(file)
}
\arguments{
  \item{object}{a model.}
  \item{file}{a path.}
}
\details{
The file has the columns' names and the factors' levels, but no formula, rows or report; \code{\link{saveRDS}} keeps
those too. A term such as \code{log(x)} or \code{a:b} is stored as a column of that name, which new data must then have.
}
\value{The model; invisibly from \code{write_linclass}.}
\examples{
file <- tempfile(fileext = ".json")
write_linclass(linclass(Species ~ ., iris, "lda"), file)
predict(read_linclass(file), iris[c(1, 51, 101), ])
}
