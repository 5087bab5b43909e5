<?xml version="1.0"?>
<TextureAtlas imagePath="page.png">
<SubTexture name="run1" x="0" y="0" width="8" height="16" frameX="-1" frameY="-2" frameWidth="20" frameHeight="20" rotated="true" pivotX="3" pivotY="4"/>
</TextureAtlas>
