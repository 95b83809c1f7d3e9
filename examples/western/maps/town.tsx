<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="town" tilewidth="16" tileheight="16" tilecount="108" columns="12">
 <image source="town.png" width="192" height="144"/>
</tileset>
