<?xml version="1.0" encoding="UTF-8"?>
<!-- With a mouse binding, openbox holds each click and replays it, and a later key can overtake that. -->
<openbox_config xmlns="http://openbox.org/3.4/rc">
  <mouse/>
</openbox_config>
