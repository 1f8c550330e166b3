# Run `gnuplot promotion-causes.gp` in this folder to draw promotion-causes.pdf and promotion-causes.svg from promotion-causes.dat.
reset
set encoding utf8
data = "promotion-causes.dat"

# Lengths are in points, from the top left corner.
width = 240.0
height = 54.0
across(points) = points / width
down(points) = 1 - points / height

# Pens.
set style line 1 linecolor rgb "#111111" linewidth 0.9 pointtype 6 pointsize 0.42
set style line 2 linecolor rgb "#e06c10" linewidth 1.7 pointtype 9 pointsize 0.5
set style line 3 linecolor rgb "#0b5fa5" linewidth 1.0 pointtype 4 pointsize 0.42 dashtype (4, 2.5)
set style line 4 linecolor rgb "#00805e" linewidth 1.2 pointtype 2 pointsize 0.45 dashtype (1, 2)
set style line 5 linecolor rgb "#a8508b" linewidth 1.0 pointtype 13 pointsize 0.5 dashtype (6, 2, 1, 2)
set style line 6 linecolor rgb "#9a9a9a" linewidth 0.6 pointtype 1 pointsize 0.45
# Fills.
set style line 11 linecolor rgb "#e8ebef" linewidth 0.5
set style line 12 linecolor rgb "#f8c995" linewidth 0.5
set style line 13 linecolor rgb "#90b2d1" linewidth 0.5
set style line 14 linecolor rgb "#b8480c" linewidth 0.5
set style line 15 linecolor rgb "#1b2a3a" linewidth 0.5

set tics out nomirror scale 0.4, 0.2
set border 3 front linewidth 0.5
set key reverse Left samplen 1.6
set lmargin at screen across(6.0)
set rmargin at screen across(229.0)

do for [format in "pdf svg"] {
  if (format eq "pdf") {
    set terminal pdfcairo noenhanced size width / 72, height / 72 font "Helvetica,8" \
        fontscale 0.75 linewidth 1.8 dashlength 1.7
  } else {
    set terminal svg noenhanced size width, height dynamic font "Helvetica,8" background "white"
  }
  set output "promotion-causes.".format
  set multiplot

  set tmargin at screen down(17.0)
  set bmargin at screen down(28.0)
  unset logscale x
  set xrange [0:3.679375]
  set xtics norotate autojustify offset 0, 0.3 format "%.9g" 0.5
  unset logscale y
  set yrange [0.5:-0.5]
  set ytics norotate autojustify offset 0.5, 0 format "%.9g" ("" 0)
  unset label
  set label "Into the old generation (MB)" at screen across(117.5), down(47.0) center
  plot data index 0 using (($1 + $2) / 2):(($3 + $4) / 2):1:2:3:4 with boxxyerror linestyle 13 fillstyle solid noborder notitle, \
       data index 1 using (($1 + $2) / 2):(($3 + $4) / 2):1:2:3:4 with boxxyerror linestyle 14 fillstyle solid noborder notitle, \
       keyentry with boxxyerror linestyle 13 fillstyle solid noborder title "aged" at screen across(23.0), down(7.5), \
       keyentry with boxxyerror linestyle 14 fillstyle solid noborder title "overflowed" at screen across(67.9), down(7.5)

  unset multiplot
  unset output
}
