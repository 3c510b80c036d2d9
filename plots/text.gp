set terminal dumb nofeed size width, height noenhanced
set border 3
set tics nomirror scale 0
unset key
unset colorbox
