<?xml version="1.0" encoding="UTF-8"?>
<!-- A made-up one-way loop of about 100 m each way, far from the origin as in raw UTM. -->
<net version="1.20">
  <location netOffset="0.00,0.00" projParameter="+proj=utm +zone=31 +ellps=WGS84"/>
  <edge id=":b_0" function="internal">
    <lane id=":b_0_0" index="0" speed="6" shape="500090.00,5000000.00 500100.00,5000010.00"/>
  </edge>
  <edge id="south" from="a" to="b" name="Calle Martí" type="highway.primary">
    <lane id="south_0" index="0" allow="pedestrian" speed="2" shape="500010.00,4999994.00 500090.00,4999994.00"/>
    <lane id="south_1" index="1" allow="bus" speed="13.89" shape="500010.00,4999996.80 500090.00,4999996.80"/>
    <lane id="south_2" index="2" disallow="pedestrian" speed="13.89" shape="500010.00,5000000.00 500090.00,5000000.00"/>
  </edge>
  <edge id="round" from="b" to="a">
    <lane id="round_0" index="0" speed="8.33" shape="500100.00,5000010.00 500100.00,5000100.00 500000.00,5000100.00 500000.00,5000010.00"/>
  </edge>
  <edge id="rails" from="a" to="b">
    <lane id="rails_0" index="0" allow="tram" speed="20" shape="500010.00,4999980.00 500090.00,4999980.00"/>
  </edge>
  <tlLogic id="b" type="static" programID="0" offset="5">
    <phase duration="10" state="G"/>
    <phase duration="3" state="y"/>
    <phase duration="27" state="r"/>
    <phase duration="20" state="G"/>
  </tlLogic>
  <connection from="south" to="round" fromLane="1" toLane="0" dir="l" state="M"/>
  <connection from="south" to="round" fromLane="2" toLane="0" tl="b" linkIndex="0" dir="l" state="O"/>
  <connection from="round" to="south" fromLane="0" toLane="2" dir="l" state="s"/>
</net>
