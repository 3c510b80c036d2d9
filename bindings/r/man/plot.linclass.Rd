\name{plot.linclass}
\alias{plot.linclass}
\title{Draw a Model}
\description{Draws one of the library's figures, on the current device or in a file. This needs gnuplot.}
\usage{\method{plot}{linclass}(x, data = NULL, kind = NULL, file = NULL, ..., labels = NULL)}
\arguments{
  \item{x}{a model.}
  \item{data}{rows as for \code{\link{predict.linclass}}, in place of the training rows.}
  \item{kind}{such as \code{"boundary"}, \code{"roc"}, \code{"confusion"} or \code{"weights"}; by default, the usual
    picture of the model.}
  \item{file}{its ending picks the format, such as \file{.svg}, \file{.pdf} or \file{.png}. The gnuplot script is
    written beside it.}
  \item{...}{options such as \code{title} and \code{style}: see \code{\link{linclass_options}}.}
  \item{labels}{the classes of \code{data}, where it has no column of them.}
}
\value{The model, invisibly.}
\examples{
fit <- linclass(Species ~ Petal.Length + Petal.Width, iris, "lda")
if (nzchar(Sys.which("gnuplot"))) plot(fit, title = "Irises")
}
