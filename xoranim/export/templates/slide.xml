{# The pages of a PowerPoint deck. `box` is where a clip lies: left, top, width and height. #}
{% set namespaces %}
  xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main"
  xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"
  xmlns:p="http://schemas.openxmlformats.org/presentationml/2006/main"
{% endset %}
{% set root %}<p:nvGrpSpPr><p:cNvPr id="1" name=""/><p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr><p:grpSpPr/>{% endset %}
{% set ground %}<p:bg><p:bgRef idx="1001"><a:schemeClr val="bg1"/></p:bgRef></p:bg>{% endset %}
{% set color_map %}
<p:clrMap bg1="lt1" tx1="dk1" bg2="lt2" tx2="dk2" accent1="accent1" accent2="accent2" accent3="accent3"
  accent4="accent4" accent5="accent5" accent6="accent6" hlink="hlink" folHlink="folHlink"/>
{% endset %}
{% set same_colors %}<p:clrMapOvr><a:masterClrMapping/></p:clrMapOvr>{% endset %}

{% macro rectangle(left, top, width, height) %}
<a:xfrm><a:off x="{{ left }}" y="{{ top }}"/><a:ext cx="{{ width }}" cy="{{ height }}"/></a:xfrm>
<a:prstGeom prst="rect"><a:avLst/></a:prstGeom>
{% endmacro %}

{% macro style(size) %}
<a:lvl1pPr><a:defRPr sz="{{ size }}00">
  <a:solidFill><a:schemeClr val="tx1"/></a:solidFill><a:latin typeface="+mn-lt"/>
</a:defRPr></a:lvl1pPr>
{% endmacro %}

{% macro placeholder(id, name, type, lines=none, place=none) %}
<p:sp>
  <p:nvSpPr>
    <p:cNvPr id="{{ id }}" name="{{ name }}"/>
    <p:cNvSpPr><a:spLocks noGrp="1"/></p:cNvSpPr>
    <p:nvPr><p:ph type="{{ type }}"{% if type != "title" %} idx="{{ id }}"{% endif %}/></p:nvPr>
  </p:nvSpPr>
  <p:spPr>{{ rectangle(*place) if place else "" }}</p:spPr>
  {% if lines is not none %}
  <p:txBody>
    <a:bodyPr><a:normAutofit/></a:bodyPr><a:lstStyle/>
    {% for line in lines or [""] %}
    <a:p>{% if line %}<a:r><a:t>{{ line }}</a:t></a:r>{% endif %}</a:p>
    {% endfor %}
  </p:txBody>
  {% endif %}
</p:sp>
{% endmacro %}

{# The title lies under the clip: it names the slide in outlines, and to screen readers. #}
{% macro master() %}
<p:sldMaster {{ namespaces }}>
  <p:cSld>{{ ground }}<p:spTree>
    {{ root }}{{ placeholder(2, "Title", "title", ["Title"], (box[0], box[1], box[2], box[3] // 4)) }}
  </p:spTree></p:cSld>
  {{ color_map }}
  <p:sldLayoutIdLst><p:sldLayoutId id="2147483649" r:id="rId1"/></p:sldLayoutIdLst>
  <p:txStyles>
    <p:titleStyle>{{ style(32) }}</p:titleStyle>
    <p:bodyStyle>{{ style(24) }}</p:bodyStyle>
    <p:otherStyle>{{ style(18) }}</p:otherStyle>
  </p:txStyles>
</p:sldMaster>
{% endmacro %}

{% macro layout() %}
<p:sldLayout {{ namespaces }} type="titleOnly" preserve="1">
  <p:cSld name="Title Only"><p:spTree>{{ root }}{{ placeholder(2, "Title", "title", ["Title"]) }}</p:spTree></p:cSld>
  {{ same_colors }}
</p:sldLayout>
{% endmacro %}

{% macro notes_master() %}
<p:notesMaster {{ namespaces }}>
  <p:cSld>{{ ground }}<p:spTree>
    {{ root }}
    {{ placeholder(2, "Slide", "sldImg", none, (685800, 914400, 5486400, 3086100)) }}
    {{ placeholder(3, "Notes", "body", ["Notes"], (685800, 4343400, 5486400, 4114800)) }}
  </p:spTree></p:cSld>
  {{ color_map }}
  <p:notesStyle>{{ style(14) }}</p:notesStyle>
</p:notesMaster>
{% endmacro %}

{% macro notes(lines) %}
<p:notes {{ namespaces }}>
  <p:cSld><p:spTree>
    {{ root }}{{ placeholder(2, "Slide", "sldImg") }}{{ placeholder(3, "Notes", "body", lines) }}
  </p:spTree></p:cSld>
  {{ same_colors }}
</p:notes>
{% endmacro %}

{# A slide's links: 3 is its poster, 4 its clip, and 5 a video's second link, by which it is embedded. #}
{% macro picture(id, name, alt, image, video=false) %}
<p:pic>
  <p:nvPicPr>
    <p:cNvPr id="{{ id }}" name="{{ name }}" descr="{{ alt }}">
      {% if video %}<a:hlinkClick r:id="" action="ppaction://media"/>{% endif %}
    </p:cNvPr>
    <p:cNvPicPr><a:picLocks noChangeAspect="1"/></p:cNvPicPr>
    <p:nvPr>
      {% if video %}
      <a:videoFile r:link="rId4"/>
      <p:extLst><p:ext uri="{DAA4B4D4-6D71-4841-9C94-3DE7FCFB9230}">
        <p14:media xmlns:p14="http://schemas.microsoft.com/office/powerpoint/2010/main" r:embed="rId5"/>
      </p:ext></p:extLst>
      {% endif %}
    </p:nvPr>
  </p:nvPicPr>
  <p:blipFill><a:blip r:embed="{{ image }}"/><a:stretch><a:fillRect/></a:stretch></p:blipFill>
  <p:spPr>{{ rectangle(*box) }}</p:spPr>
</p:pic>
{% endmacro %}

{% macro when(delay) %}<p:stCondLst><p:cond delay="{{ delay }}"/></p:stCondLst>{% endmacro %}
{% set shape %}<p:tgtEl><p:spTgt spid="3"/></p:tgtEl>{% endset %}

{# A main sequence whose one effect starts with the slide, and is held when it ends. #}
{% macro at_once(preset) %}
<p:seq concurrent="1" nextAc="seek">
  <p:cTn id="2" dur="indefinite" nodeType="mainSeq"><p:childTnLst>
    <p:par><p:cTn id="3" fill="hold">
      <p:stCondLst><p:cond delay="indefinite"/><p:cond evt="onBegin" delay="0"><p:tn val="2"/></p:cond></p:stCondLst>
      <p:childTnLst><p:par><p:cTn id="4" fill="hold">{{ when(0) }}<p:childTnLst>
        <p:par><p:cTn id="5" presetID="1" presetClass="{{ preset }}" presetSubtype="0" fill="hold" nodeType="afterEffect">
          {{ when(0) }}<p:childTnLst>{{ caller() }}</p:childTnLst>
        </p:cTn></p:par>
      </p:childTnLst></p:cTn></p:par></p:childTnLst>
    </p:cTn></p:par>
  </p:childTnLst></p:cTn>
  <p:prevCondLst><p:cond evt="onPrev" delay="0"><p:tgtEl><p:sldTgt/></p:tgtEl></p:cond></p:prevCondLst>
  <p:nextCondLst><p:cond evt="onNext" delay="0"><p:tgtEl><p:sldTgt/></p:tgtEl></p:cond></p:nextCondLst>
</p:seq>
{% endmacro %}

{# A GIF has no poster of its own, so one lies over it and disappears as the slide starts. #}
{% macro slide(beat, background, milliseconds) %}
<p:sld {{ namespaces }}>
  <p:cSld name="{{ beat.scene }}:{{ beat.beat }}">
    <p:bg><p:bgPr><a:solidFill><a:srgbClr val="{{ background }}"/></a:solidFill><a:effectLst/></p:bgPr></p:bg>
    <p:spTree>
      {{ root }}{{ placeholder(2, "Title", "title", [beat.title]) }}
      {% if suffix == "mp4" %}
      {{ picture(3, "Clip", beat.alt, "rId3", video=true) }}
      {% else %}
      {{ picture(4, "Clip", beat.alt, "rId4") }}{{ picture(3, "Poster", beat.alt, "rId3") }}
      {% endif %}
    </p:spTree>
  </p:cSld>
  {{ same_colors }}
  <p:timing><p:tnLst><p:par><p:cTn id="1" dur="indefinite" restart="never" nodeType="tmRoot"><p:childTnLst>
    {% if suffix == "mp4" %}
    {% call at_once("mediacall") %}
    <p:cmd type="call" cmd="playFrom(0.0)">
      <p:cBhvr><p:cTn id="6" dur="{{ milliseconds }}" fill="hold"/>{{ shape }}</p:cBhvr>
    </p:cmd>
    {% endcall %}
    <p:video><p:cMediaNode vol="100000">
      <p:cTn id="7" fill="hold" display="0">{{ when("indefinite") }}</p:cTn>{{ shape }}
    </p:cMediaNode></p:video>
    {% else %}
    {% call at_once("exit") %}
    <p:set>
      <p:cBhvr>
        <p:cTn id="6" dur="1" fill="hold">{{ when(0) }}</p:cTn>{{ shape }}
        <p:attrNameLst><p:attrName>style.visibility</p:attrName></p:attrNameLst>
      </p:cBhvr>
      <p:to><p:strVal val="hidden"/></p:to>
    </p:set>
    {% endcall %}
    {% endif %}
  </p:childTnLst></p:cTn></p:par></p:tnLst></p:timing>
</p:sld>
{% endmacro %}
