<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-life-rle">
    <comment>Life pattern</comment>
    <sub-class-of type="text/plain"/>
    <icon name="life"/>
    <!-- An old picture format has the same extension, with the default weight of 50. -->
    <glob pattern="*.rle" weight="60"/>
  </mime-type>
  <mime-type type="application/x-life-macrocell">
    <comment>Life pattern in macrocell format</comment>
    <sub-class-of type="text/plain"/>
    <icon name="life"/>
    <glob pattern="*.mc"/>
  </mime-type>
</mime-info>
